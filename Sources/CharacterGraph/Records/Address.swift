import CharacterGraphSupport

/// An `http` or `https` address. It borrows its text.
///
/// Two spellings are one address if they differ only in a trailing slash or in `http` for `https`.
struct Address: BitwiseCopyable {
  /// How an address was written or come by: `address.form`.
  struct Form: OptionSet, BitwiseCopyable {
    let rawValue: UInt8

    static let http = Form(rawValue: 1)
    static let trailingSlash = Form(rawValue: 2)
    /// It is not in the node's record, but is where that record was fetched.
    static let fetched = Form(rawValue: 4)
  }

  /// What follows `://`, without a trailing slash.
  let core: Bytes
  let form: Form

  @inline(__always)
  init?(_ text: Bytes) {
    guard text.count > 8, text.part(0..<4) == Bytes("http") else { return nil }
    let start = text[4] == UInt8(ascii: "s") ? 8 : 7
    guard text.part(start - 3..<start) == Bytes("://") else { return nil }
    let hasSlash = text.last == UInt8(ascii: "/")
    core = text.part(start..<text.count - (hasSlash ? 1 : 0))
    form = [start == 7 ? .http : [], hasSlash ? .trailingSlash : []]
  }

  /// The spelling that is stored.
  var text: String { "https://" + core.string }

  /// The four ways to write it.
  var spellings: [String] {
    [[], .trailingSlash, .http, [.http, .trailingSlash]].map { Self.spelling(of: core.string, $0) }
  }

  static func spelling(of core: String, _ form: Form) -> String {
    (form.contains(.http) ? "http://" : "https://") + core
      + (form.contains(.trailingSlash) ? "/" : "")
  }

  /// The host and the port.
  var origin: Bytes { core.part(0..<(core.firstIndex(of: UInt8(ascii: "/")) ?? core.count)) }

  /// `1` in `…/people/1`.
  var lastPart: Bytes { core.part((core.lastIndex(of: UInt8(ascii: "/")) ?? -1) + 1..<core.count) }

  /// `people` in `…/people/1`. Nil unless it ends in a collection and an id, with no file
  /// extension, query or fragment.
  var collection: Bytes? {
    let slash = UInt8(ascii: "/")
    guard let last = core.lastIndex(of: slash), let first = core[..<last].lastIndex(of: slash),
      last - first > 1, last + 1 < core.count, !hasFileExtension(after: last),
      !core.contains(where: { $0 == UInt8(ascii: "?") || $0 == UInt8(ascii: "#") })
    else { return nil }
    let name = core.part(first + 1..<last)
    // In `…/people/1/friends` the 1 is no collection.
    return name.allSatisfy(\.isASCIIDigit) ? nil : name
  }

  /// Whether a record with the address `own` refers to another record by this one.
  func isReference(from own: Address) -> Bool {
    origin == own.origin && collection != nil && !isList(beside: own)
  }

  /// `…/users/ann/followers` is a list that belongs to one of the users, and no record.
  private func isList(beside own: Address) -> Bool {
    let slash = UInt8(ascii: "/")
    guard let shared = own.core.lastIndex(of: slash), shared > own.origin.count,
      core.starts(with: own.core[...shared])
    else { return false }
    let rest = core[(shared + 1)...].split(separator: slash)
    return rest.count == 2 && !rest[1].contains(where: \.isASCIIDigit)
  }

  private func hasFileExtension(after slash: Int) -> Bool {
    guard let dot = core[slash...].lastIndex(of: UInt8(ascii: ".")) else { return false }
    return (2...5).contains(core.count - dot - 1)
      && core[(dot + 1)...].contains(where: \.isASCIILetter)
  }
}

/// A row of `address`, for one node.
struct StoredAddress: Equatable {
  /// As `Address.text`.
  let text: String
  let form: Address.Form

  var written: String { Address.spelling(of: String(text.dropFirst("https://".count)), form) }
}
