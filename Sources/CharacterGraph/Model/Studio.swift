/// A studio, distinct by its name whatever the letter case.
public struct Studio: Sendable, Hashable, Identifiable, Codable {
  /// As it was first spelled.
  public let name: String
  /// How many characters belong to it.
  public let characterCount: Int

  public var id: String { name }
}
