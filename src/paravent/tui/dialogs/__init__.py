"""What opens over the table: menus, forms and sheets."""
