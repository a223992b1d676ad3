import CharacterGraph
import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// What `refresh` needs to repeat a named source's last import. It is stored, and holds no secret.
struct Recipe: Codable, Sendable {
  /// The flags that are about one run, and those that the recipe keeps in another way.
  private static let notRepeated: Set = [
    "db", "json", "timeout", "dry-run", "force", "verbose", "header", "mapping",
  ]

  /// The files, each from the database's folder if it lies there, or else the address.
  private var inputs: [String]
  /// By option name.
  private var options: [String: [String]]
  private var headerFiles: [String]?
  /// What the import had and the recipe cannot keep: headers by name, and the secrets of an address.
  private var headers: [String] = []
  private var secrets: [String]
  private var mapping: [Mapping] = []

  init(_ call: Call, address: ImportJob.Address?, folder: String?) {
    func kept(_ path: String) -> String? {
      path != "-" && FileStatus(path: path).map { $0.isRegular || $0.isFolder } == true
        ? FilePaths.path(of: path, from: folder) : nil
    }
    inputs = address.map { [$0.text] } ?? call.operands.map { kept($0) ?? "-" }
    options = call.values.filter { !Self.notRepeated.contains($0.key) }
    secrets = address?.omittedSecrets ?? []
    for header in call.texts(.header) {
      if header.hasPrefix("@"), let path = kept(String(header.dropFirst())) {
        headerFiles = (headerFiles ?? []) + [path]
      } else {
        headers.append(
          header.hasPrefix("@") ? "headers" : String(header.prefix { $0 != ":" }).trimmed)
      }
    }
  }

  init(json: String) throws {
    guard let recipe = try? JSONDecoder().decode(Recipe.self, from: Data(json.utf8)),
      !recipe.inputs.isEmpty
    else {
      throw GraphError(
        .damagedDatabase, "the database is damaged: how a source was imported cannot be read")
    }
    self = recipe
  }

  /// The host and the port of its address, if it has one.
  var origin: String? {
    guard AddressImport.isAddress(inputs[0]) else { return nil }
    return inputs[0].split(separator: "/").prefix(2).joined(separator: "//")
  }

  /// Whether it was read from a pipe, which cannot be read again.
  var isPiped: Bool { inputs.contains("-") }

  /// Its files, or its address without the query.
  var inputNames: [String] {
    origin == nil ? inputs : inputs.map { String($0.prefix { $0 != "?" }) }
  }

  func json(after report: ImportReport) throws -> String {
    var recipe = self
    recipe.mapping = report.mapping
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return String(decoding: try encoder.encode(recipe), as: UTF8.self)
  }

  /// The import again, with the flags of this call of `refresh`. Throws if it lacks anything.
  func call(for source: String, refresh: Call, folder: String?, _ console: Console) throws
    -> ImportCall
  {
    let name = Wording.quoted(source)
    let again = "Import it again with --as \(Wording.shellWord(source))"
    guard !isPiped else {
      throw GraphError(
        .refused, "\(name) was read from a pipe, which cannot be read again", advice: "\(again).")
    }
    guard refresh.has(.header) || (headers + secrets).isEmpty else {
      throw GraphError(
        .refused,
        "\(name) was fetched with \(Wording.list(headers + secrets)), which is never stored",
        advice: secrets.isEmpty
          ? "Give it with --header. The path of a --header @FILE is remembered."
          : "\(again), or give the key with --header.")
    }
    func path(_ kept: String) -> String { kept.hasPrefix("/") ? kept : "\(folder ?? ".")/\(kept)" }
    let known = Set(Command.import.options.map(\.name)).subtracting(Self.notRepeated)
    var call = Call(command: .import, operands: origin == nil ? inputs.map(path) : inputs)
    call.values = options.filter { known.contains($0.key) }
    call.values["as"] = [source]
    for flag in ["dry-run", "sync", "verbose", "json"] {
      call.values[flag] = refresh.values[flag] ?? call.values[flag]
    }
    if origin != nil {
      call.values[Option.header.name] =
        refresh.has(.header) ? refresh.texts(.header) : headerFiles?.map { "@" + path($0) }
    }
    return try ImportCall(call, mapping: mapping, console)
  }
}

extension [NamedSource] {
  func first(named name: String) -> NamedSource? {
    first { $0.name.folded == name.trimmed.folded }
  }
}
