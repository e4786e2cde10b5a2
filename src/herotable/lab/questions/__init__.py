"""What the lab can be asked. A question checks its inputs when it is made, and answers with `Findings`."""
