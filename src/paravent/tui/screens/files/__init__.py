"""What reaches beyond the table: import, export, backups and screenshots."""
