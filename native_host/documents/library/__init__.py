"""Collections of files, pages and notes, sealed in the vault and searched by passage."""
