/// The keys under which a type of your own has its id, name and avatar. Any that is nil is guessed,
/// as an import guesses it.
public struct RecordKeys: Sendable, Hashable {
  /// The key of the id.
  public var id: String?
  /// The key of the name.
  public var name: String?
  /// The key of the avatar.
  public var avatar: String?

  /// Names the keys that are not the usual ones.
  public init(id: String? = nil, name: String? = nil, avatar: String? = nil) {
    self.id = id
    self.name = name
    self.avatar = avatar
  }
}
