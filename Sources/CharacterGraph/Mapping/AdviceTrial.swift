/// Tries advice before it is given, by guessing again with the settings that it names.
///
/// Advice holds if that guess succeeds, loses no rows, and makes more real nodes than placeholders.
struct AdviceTrial {
  let options: ImportOptions
  /// What the import would give with other options. Throws if it would be refused.
  let forecast: (ImportOptions) throws -> Forecast

  /// The refusal, with only those of its ways in that hold.
  func error(for doubt: Doubt) -> GraphError {
    var tried = doubt
    tried.choices = doubt.choices.filter { holds([$0]) }
    tried.ways = doubt.ways.filter { holds($0.settings) }
    if tried.choices.isEmpty, tried.ways.isEmpty {
      tried.ways = [
        "Name the list with \(.records), and its keys with \(.id) and \(.name), or \(.source) and \(.target)."
      ]
    }
    return tried.error
  }

  /// The settings that would get more from an input that can be imported without them.
  ///
  /// - Parameters:
  ///   - companions: What each of them needs beside it.
  ///   - present: What the import gives now. Advice is not blamed for its faults.
  func remedies(
    among settings: [Setting], with companions: [Setting], present: () -> Forecast
  ) -> [Setting] {
    guard !settings.isEmpty else { return [] }
    let sound =
      holds(settings + companions, present: present)
      ? settings : settings.filter { holds([$0] + companions, present: present) }
    return sound.isEmpty ? [] : sound + companions
  }

  private func holds(_ settings: [Setting], present: () -> Forecast = { Forecast() }) -> Bool {
    // What leaves a value to the user cannot be tried.
    guard !settings.isEmpty, let options = options.adding(settings) else { return true }
    guard let result = try? forecast(options) else { return false }
    return (result.lostRows == 0 || result.lostRows <= present().lostRows)
      && (result.placeholders <= result.nodes || result.placeholders <= present().placeholders)
  }
}

extension ImportOptions {
  /// Nil if one of the settings has no value to give, or has no bearing on a guess.
  fileprivate func adding(_ settings: [Setting]) -> ImportOptions? {
    var options = self
    for setting in settings {
      switch (setting.option, setting.value) {
      case (.records, let path?): options.records = path
      case (.id, let path?): options.id = path
      case (.source, let key?): options.source = key
      case (.target, let key?): options.target = key
      case (.relations, let path?): options.relations.append(path)
      case (.allRelations, _): options.allRelations = true
      default: return nil
      }
    }
    return options
  }
}
