"""Users' classes: finding them and their methods, and what their objects do."""
