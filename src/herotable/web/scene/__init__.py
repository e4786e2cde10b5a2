"""The table between fights: the scene, rolls, handouts, endings and the recap."""
