"""Real Firefox and Chromium, headless, behind one interface. Start with `rig.py`."""
