version: 1
builder:
  configs:
    - documentation_targets:
        - CharacterGraph
        - CharacterGraphURLSession
        - CharacterGraphObservation
        - StreamingJSON
      custom_documentation_parameters: [--disable-parameters-and-returns-validation]
