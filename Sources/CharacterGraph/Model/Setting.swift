import CharacterGraphSupport

/// An option or a call that advice refers to, perhaps with a value to give it.
public struct Setting: Sendable, Hashable, Codable, CustomStringConvertible {
  /// As the library spells it, such as `skipInvalid`.
  public let name: String
  public private(set) var value: String?
  private let word: String?

  /// - Parameter word: Its flag without the dashes, if that is not its name with hyphens.
  init(_ name: String, word: String? = nil) {
    self.name = name
    self.word = word
  }

  /// This setting with a value.
  public func set(to value: String?) -> Setting {
    var setting = self
    setting.value = value
    return setting
  }

  /// As it is written in Swift, such as `records: "data"`.
  public var description: String { "`\(name)\(value.map { ": " + $0.jsonText } ?? "")`" }

  /// As it is written in a shell, which is the form that a report's suggestions have.
  public var flag: String {
    let hyphenated = name.map { $0.isUppercase ? "-" + $0.lowercased() : String($0) }.joined()
    return "--" + (word ?? hyphenated) + (value.map { " " + Wording.shellWord($0) } ?? "")
  }
}

// Those of a store. An import's are beside `ImportOptions`.
extension Setting {
  package static let databasePath = Setting("path")
  package static let timeout = Setting("timeout")
  /// Where an export goes.
  package static let destination = Setting("to")
  package static let importing = Setting("importJSON(at:)")
  package static let listingCharacters = Setting("characters()")
  package static let linking = Setting("pinLink(_:to:)")
  package static let unlinking = Setting("pinUnlink(_:from:)")
  package static let listingStudios = Setting("studios()")
}
