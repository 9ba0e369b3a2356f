domain = "int.example.org"
