"""Reading, checking and running branching stories."""
