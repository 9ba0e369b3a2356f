GRANT SELECT ON orders TO readers;
