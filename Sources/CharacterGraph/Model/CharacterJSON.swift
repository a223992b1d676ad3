import CharacterGraphSupport

extension CharacterID: JSONWritable {
  package var jsonText: String { json.jsonText }
}

extension JSONWriter {
  /// The members that every answer's object for a node starts with.
  package func members(of character: GraphCharacter) {
    member("id", character.id)
    if character.kind != .character { member("kind", character.kind.name) }
    member("name", character.name)
    member("avatarPath", character.avatarPath)
  }
}
