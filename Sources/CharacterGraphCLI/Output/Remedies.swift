import CharacterGraph
import CharacterGraphSupport

extension Setting {
  /// As it is typed in a shell: a flag with its value, or a command.
  package var flag: String { word + (value.map { " " + Wording.shellWord($0) } ?? "") }

  private var word: String {
    switch option {
    case .relations: "--relation"
    case .numberedKeys: "--numbered"
    case .sourceName: "--as"
    case .headers: "--header"
    case .pageParameter: "--page-param"
    case .filters: "--where"
    case .edgeFilters: "--edge-where"
    case .bothWays: "--undirected"
    case .databasePath: "--db PATH"
    case .timeout: "--timeout SECONDS"
    case .destination: "-o"
    case .importing: "chargraph import FILE"
    case .standardInput: "chargraph import -"
    case .listingCharacters: "chargraph list"
    case .listingStudios: "chargraph studios"
    case .linking: "chargraph link"
    case .unlinking: "chargraph unlink"
    default:
      "--" + option.rawValue.map { $0.isUppercase ? "-\($0.lowercased())" : "\($0)" }.joined()
    }
  }
}

extension Phrase {
  /// With flags and commands in the place of the library's options and methods.
  var forCommand: String { worded(\.flag) }
}

extension GraphError {
  /// The place and the problem.
  var headline: String { (place.map { "\($0): " } ?? "") + problem.forCommand }
}
