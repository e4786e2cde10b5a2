"""Other ways to attack: Naked Advantages and Telekinesis."""
