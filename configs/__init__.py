"""The bundled policies and their JSON Schema."""
