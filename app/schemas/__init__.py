"""Request and response bodies. Workers import these too, so they need only pydantic."""
