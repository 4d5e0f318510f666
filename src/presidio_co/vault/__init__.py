"""Token maps, and the places that keep them."""
