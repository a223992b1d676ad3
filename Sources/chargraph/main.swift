import CharacterGraphCLI

Chargraph.main()
