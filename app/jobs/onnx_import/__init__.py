"""Imports an ONNX file whose graph is a stack of dense layers."""
