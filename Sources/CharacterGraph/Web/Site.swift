import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The address that the user gave, and what belongs to its origin.
struct Site: Sendable {
  let home: WebAddress
  /// For requests to this origin only.
  let headers: [String: String]
  let secrets: Secrets
  private let pageParameter: String?

  init(_ url: URL, options: FetchOptions) throws {
    guard let home = WebAddress(url) else {
      throw GraphError(
        .invalidArgument, "the address must start with http:// or https://, and then name a host")
    }
    self.home = home
    pageParameter = options.pageParameter
    var headers = options.headers
    let parts = URLComponents(url: url, resolvingAgainstBaseURL: true)
    if let parts, let user = parts.user {
      let login = Data("\(user):\(parts.password ?? "")".utf8).base64EncodedString()
      headers.setDefault("Authorization", "Basic " + login)
    }
    self.headers = headers
    let pages = PageQuery(home, chosen: pageParameter)
    secrets = Secrets(
      query: home.query.filter { !pages.isPosition($0.name) }, headers: headers,
      password: parts?.password.flatMap { $0.isEmpty ? nil : $0 } ?? parts?.user)
  }

  /// An address for messages, with no values in its query but the page's.
  func name(of address: WebAddress) -> String {
    let pages = PageQuery(address, chosen: pageParameter)
    let query = address.query.map { parameter -> String in
      guard parameter.text.contains("=") else { return "…" }
      return pages.isPosition(parameter.name)
        ? Wording.clipped(String(parameter.text), to: 60)
        : parameter.text.prefix { $0 != "=" } + "=…"
    }
    let path = address.path == home.path ? address.path : secrets.hidden(in: address.path)
    let tail = query.isEmpty ? "" : "?" + secrets.hidden(in: query.joined(separator: "&"))
    return Wording.clipped(address.origin + path + tail, to: 300)
  }

  /// A reference as it is requested: with the key that the user's address has in its query, and
  /// with what else a server needs before it gives JSON.
  func admitted(_ reference: WebAddress) -> WebAddress {
    reference.adding(
      home.query.filter {
        $0.name != pageParameter && ($0.isSecret || $0.name == "format")
      })
  }
}

extension [String: String] {
  /// Adds a header, unless one of that name is there in any case.
  mutating func setDefault(_ name: String, _ value: String) {
    if !keys.contains(where: { $0.lowercased() == name.lowercased() }) { self[name] = value }
  }
}
