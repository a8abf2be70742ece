"""Runs an exported model on ONNX Runtime and numpy, for either language."""
