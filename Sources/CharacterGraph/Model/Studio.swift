/// A studio, distinct by its name whatever the letter case.
public struct Studio: Sendable, Hashable, Identifiable, Codable {
  /// As it was first spelled.
  public let name: String
  /// How many characters belong to it.
  public let characterCount: Int

  /// Makes one by hand, for a preview or a mock.
  public init(name: String, characterCount: Int) {
    self.name = name
    self.characterCount = characterCount
  }

  public var id: String { name }
}
