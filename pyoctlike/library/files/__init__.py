"""Files: open files, names and folders, tables of text, images and sound."""
