"""The rules of the games, with no Discord, pictures, storage, clock or global chance."""
