"""The only importers of Typst, PDFium, resvg and onnxruntime. They take and give plain data."""
