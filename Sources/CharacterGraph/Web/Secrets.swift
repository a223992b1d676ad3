import CharacterGraphSupport

/// The keys and passwords that a download was given, which nothing may print or store.
struct Secrets: Sendable {
  private struct Words: OptionSet {
    let rawValue: UInt8

    static let secret = Words(rawValue: 1)
  }

  private static let lexicon = Lexicon<Words>([
    (.secret, "key token secret auth authorization signature sig hash ts appid clientid jwt"),
    (.secret, "password passwd pwd pass credential credentials sessionid cookie"),
    ([], "api access app client consumer private subscription user x amz goog security ws"),
  ])
  /// Blanking every "1" or "json" would leave no message, and those are no secrets.
  private static let shortest = 6

  /// Every value that was given, since a message loses little by hiding a filter too.
  private let unprintable: [String]
  private let echoes: EchoFilter

  /// - Parameter query: The address's parameters, but for those that choose the page.
  init(query: [WebAddress.Parameter], headers: [String: String], password: String?) {
    func values(of header: String) -> [String] {
      [header] + header.split(whereSeparator: " ;".contains).suffix(1).map(String.init)
    }
    let passwords = [password].compactMap(\.self)
    unprintable =
      (headers.values.flatMap(values) + query.flatMap { [$0.value, String($0.writtenValue)] }
      + passwords).filter { $0.count >= Self.shortest }.sorted { $0.count > $1.count }

    let parameters = query.filter { $0.isSecret && !$0.value.isEmpty }
    let fromHeaders = headers.filter { Self.isSecret(parameter: $0.key, value: $0.value) }.values
      .flatMap(values)
    echoes = EchoFilter(
      values: (parameters.flatMap { [$0.value, String($0.writtenValue)] } + fromHeaders)
        .filter { $0.count >= Self.shortest },
      parameters: parameters.filter { $0.value.count < Self.shortest }.map { String($0.text) },
      password: password)
  }

  /// Whether a parameter or a header is a key by its name: `apikey` and `tmdb_token` are, and
  /// `keyword` and `page_token` are not. `house_key` is one only if its value is long.
  static func isSecret(parameter name: String, value: String = "") -> Bool {
    guard PageParameter(name: name) == nil else { return false }
    if lexicon.meaning(of: name) == .secret { return true }
    let word = name.loose
    return ["apikey", "token", "secret", "password", "signature"].contains(where: word.hasSuffix)
      || (["-key", "_key"].contains(where: name.lowercased().hasSuffix)
        && value.count >= 16)
  }

  var mayBeEchoed: Bool { !echoes.isEmpty }

  /// A response without the secrets that the server has put into its addresses.
  func removed(from input: ImportInput) -> ImportInput {
    mayBeEchoed ? input.filtered { [echoes] in echoes.reading($0) } : input
  }

  func hidden(in text: String) -> String {
    unprintable.reduce(text) { $0.replacing($1, with: "…") }
  }

  /// Servers like to quote the key that they turn down.
  func hidden(in error: GraphError) -> GraphError {
    GraphError(
      error.code, error.problem.mapText(hidden), advice: error.remedy, at: error.place,
      status: error.status)
  }
}

extension WebAddress.Parameter {
  var isSecret: Bool { Secrets.isSecret(parameter: name, value: value) }
}
