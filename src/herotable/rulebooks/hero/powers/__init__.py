"""Powers, one module each. `menu.py` names them all."""
