// The commands that ask questions, in the order of the help page.
extension Command {
  static let lookUps: [Command] = [.friends, .show, .list, .search, .count, .studios, .stats]
  static let analyses: [Command] = [.query, .path, .top, .communities]
}
