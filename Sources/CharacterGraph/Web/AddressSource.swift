import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// An address, described as the source of what it gives.
///
/// The examples are for `https://ann:pw@api.test/v2/people/7?status=alive&page=2&key=abc`.
struct AddressSource: Sendable, Equatable {
  /// The same for a list, its pages, its filters and its single records: `api.test/v2/people`.
  /// A path can hold a key, so store only a hash of it.
  let identity: String
  /// What narrows the list, or empty if nothing does: `/7?status=alive`.
  let filter: String
  /// What is safe to show: `api.test/people`.
  let label: String
  /// What fetches it again, from its first page: `https://api.test/v2/people/7?status=alive`.
  let address: String
  /// What `address` lacks to be let in: `password` and `key`.
  let omittedSecrets: [String]

  /// Nil unless it is an `http` or `https` address.
  init?(_ url: URL, pageParameter: String? = nil) {
    guard let home = WebAddress(url) else { return nil }
    var parts = home.path.split(separator: "/")
    let id = parts.last.map(Self.isID) == true ? parts.popLast() : nil
    identity = ([home.host[...]] + parts).joined(separator: "/")
    let word = parts.lazy.map { $0.prefix { $0 != "." } }.last(where: Self.isWord)
    label = home.host + (word.map { "/" + $0 } ?? "")

    let pages = PageQuery(home, chosen: pageParameter)
    let query = home.query.filter { !pages.isPosition($0.name) }
    let secrets = query.filter(\.isSecret).map(\.name)
    let open = query.filter { !secrets.contains($0.name) }
    address = home.text(open.map(\.text))
    omittedSecrets = (url.user == nil ? [] : ["password"]) + secrets

    // A filter that is taken for a page's size would let a sync remove what lies outside it.
    let narrowing = open.filter {
      pages.role(of: $0.name) == nil || ["size", "count", "max", "first", "top"].contains($0.name)
    }
    // Spelled in one way, so that `a+b` and `a%20b` are one filter.
    let filters = narrowing.map { parameter in
      [parameter.name, parameter.value].map {
        $0.replacing("+", with: " ").percentEncoded { "-._~".utf8.contains($0) }
      }
      .joined(separator: "=")
    }
    filter =
      (id.map { "/" + $0 } ?? "")
      + (filters.isEmpty ? "" : "?" + filters.sorted().joined(separator: "&"))
  }

  /// `7`, `7.json`, `1,2,3`, a UUID, `Q42` or `tt0111161`; but not `v2` or `people2020.json`.
  private static func isID(_ part: Substring) -> Bool {
    let stem = (part.hasSuffix(".json") ? part.dropLast(5) : part).utf8
    let digits = stem.drop(while: \.isASCIILetter)
    let letters = stem.count - digits.count
    if !digits.isEmpty, digits.allSatisfy({ $0.isASCIIDigit || $0 == UInt8(ascii: ",") }) {
      if letters == 0 || (letters <= 2 && digits.count >= 2 && !part.hasPrefix("v")) { return true }
    }
    return stem.count >= 16
      && stem.allSatisfy { $0.isASCIIDigit || "abcdefABCDEF-".utf8.contains($0) }
  }

  /// Whether it is made as words are, and so is unlikely to be a key.
  private static func isWord(_ part: Substring) -> Bool {
    (1...24).contains(part.count) && part.count(where: \.isUppercase) <= 2
      && part.allSatisfy { $0.isLetter || "-_".contains($0) }
  }
}
