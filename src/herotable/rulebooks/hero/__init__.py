"""The HERO System: 5th and 6th edition combat, and Perrol's house rules."""
