import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// An `http` or `https` address that can be requested.
struct WebAddress: Sendable, Hashable {
  /// One `name=value` of a query, as it is written.
  struct Parameter: Hashable {
    let text: Substring

    var name: String { Self.decoded(text.prefix { $0 != "=" }) }
    var value: String { Self.decoded(writtenValue) }
    var writtenValue: Substring { text.drop { $0 != "=" }.dropFirst() }

    private static func decoded(_ text: Substring) -> String {
      URLComponents(string: "?" + text)?.query ?? String(text)
    }
  }

  private(set) var isSecure: Bool
  /// In lower case, with the port unless that is the scheme's usual one.
  let host: String
  let path: String
  var query: [Parameter]

  /// It leaves out any user, password and fragment.
  init?(_ url: URL) {
    guard let parts = URLComponents(url: url, resolvingAgainstBaseURL: true),
      let scheme = parts.scheme?.lowercased(), ["http", "https"].contains(scheme),
      let name = parts.encodedHost?.lowercased(), !name.isEmpty,
      (1...65_535).contains(parts.port ?? 1)
    else { return nil }
    isSecure = scheme == "https"
    let usualPort = isSecure ? 443 : 80
    host = name + (parts.port.flatMap { $0 == usualPort ? nil : ":\($0)" } ?? "")
    path = parts.percentEncodedPath.isEmpty ? "/" : parts.percentEncodedPath
    query = (parts.percentEncodedQuery ?? "").split(separator: "&").map(Parameter.init)
  }

  /// Where a link on the page at this address leads.
  func resolving(_ link: String) -> WebAddress? {
    URL(string: link.escapedAsLink, relativeTo: url).flatMap(WebAddress.init)
  }

  var url: URL? { URL(string: text(query.map(\.text))) }
  var origin: String { (isSecure ? "https://" : "http://") + host }

  /// The address with this query in the place of its own.
  func text(_ query: [some StringProtocol]) -> String {
    origin + path + (query.isEmpty ? "" : "?" + query.joined(separator: "&"))
  }

  /// This address, upgraded to `https` if `home` has that. Nil if it is on another host or port.
  func within(_ home: WebAddress) -> WebAddress? {
    guard host == home.host else { return nil }
    var address = self
    address.isSecure = isSecure || home.isSecure
    return address
  }

  /// This address with those of the parameters whose names it lacks.
  func adding(_ parameters: [Parameter]) -> WebAddress {
    let names = Set(query.map(\.name))
    var address = self
    address.query += parameters.filter { !names.contains($0.name) }
    return address
  }

  func setting(_ name: String, to value: String) -> WebAddress {
    func encoded(_ text: String) -> String { text.percentEncoded { "-._~".utf8.contains($0) } }
    let parameter = Parameter(text: "\(encoded(name))=\(encoded(value))")
    var address = self
    address.query.removeAll { $0.name == name }
    address.query.insert(parameter, at: query.firstIndex { $0.name == name } ?? query.count)
    return address
  }
}
