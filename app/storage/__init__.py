"""SQLite: the connection, the migrations, and one store for each aggregate."""
