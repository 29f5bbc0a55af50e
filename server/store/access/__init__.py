"""Who gets in, and with which secret."""
