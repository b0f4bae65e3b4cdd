"""One spot over many flops."""
