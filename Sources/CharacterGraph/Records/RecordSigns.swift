import CharacterGraphSupport
import StreamingJSON

/// What an object says about itself besides its name: its id, its address, and what sort of thing it is.
enum RecordSigns {
  /// The usual keys of an avatar, in order of preference.
  static let avatarKeys = [
    "avatarPath", "avatar", "avatarUrl", "image", "imageUrl", "photoUrl", "picture", "thumbnail",
  ]

  /// In order of preference.
  static let idKeys = ["id", "uuid", "pk", "characterId"]
  /// In order of preference. After them comes `links.self`.
  static let addressKeys = ["url", "resourceURI", "api_detail_url"]

  /// The collections whose records are characters.
  static let characterCollections: Set = [
    "people", "peoples", "person", "persons", "user", "users", "character", "characters",
  ]

  /// The keys that give an object's type, each with the keys of which one must be beside it.
  static let typeKeys: [(key: String, beside: [String])] = [
    ("__typename", ["__typename"]), ("model", ["fields"]),
    ("type", ["attributes", "relationships"]),
  ]

  /// The string where an object has its own address, which may be empty or no address at all.
  static func address(of object: JSONNode) -> JSONNode? {
    addressKeys.lazy.compactMap { object[$0] }.first(where: \.isString)
      ?? object["links"].flatMap(selfLink)
  }

  static func selfLink(in links: JSONNode) -> JSONNode? {
    links["self"].map { $0["href"] ?? $0 }.flatMap { $0.isString ? $0 : nil }
  }

  static func type(of object: JSONNode) -> String? {
    typeKeys.lazy.filter { $0.beside.contains { object[$0] != nil } }
      .compactMap { object[$0.key]?.string }.first
  }

  /// The object's type or else its address's collection, as `collectionName` gives it.
  static func collection(of object: JSONNode) -> String? {
    (type(of: object) ?? address(of: object)?.string?.withBytes { Address($0)?.collection?.string })
      .map(collectionName)
  }

  /// What the collections of one API share: the origin of their addresses, or the way they are typed.
  static func family(of object: JSONNode) -> String? {
    guard object["__typename"] == nil else { return nil }
    return type(of: object).map { _ in object["fields"] == nil ? "JSON:API" : "Django" }
      ?? address(of: object)?.withText { Address($0)?.origin.string }
  }

  /// `Episode` and `shows.episode` are both `episode`.
  static func collectionName(_ type: String) -> String {
    String(type.split(separator: ".").last ?? "").trimmed.lowercased()
  }
}
