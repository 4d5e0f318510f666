"""An assistant's turn, out and back."""
