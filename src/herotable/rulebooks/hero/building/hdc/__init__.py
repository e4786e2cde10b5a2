"""Hero Designer's .hdc character files. `reader.read_hdc` is the way in."""
