-- The seat that made the move; NULL for the setup.
ALTER TABLE moves ADD COLUMN seat INTEGER;
