"""What surrounds the pages: menus, files, problems and history."""
