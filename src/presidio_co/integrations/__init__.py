"""The pack inside other people's software."""
