"""The schemas and the format reference, made from the model."""
