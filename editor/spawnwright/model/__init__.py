"""What a project is: frozen records, validated wherever they are made."""
