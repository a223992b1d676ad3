import Testing

@testable import CharacterGraph

/// Advice is given only if following it works.
@Suite struct AdviceTests {
  private func advice(for text: String) throws -> [String] {
    let options = ImportOptions.with { $0.format = text.hasPrefix("{") ? .json : .csv }
    let settings = try database().refusal(text, options: options).remedy?.settings ?? []
    return settings.compactMap(\.value)
  }

  @Test(arguments: [
    ("id,name\n1,A\n1,B\n2,C\n2,D\n1,E\n", ["name"]),
    // The second A would overwrite the first.
    ("id,name,age\n1,A,5\n1,B,6\n2,C,7\n2,D,8\n1,E,9\n2,A,4\n1,F,3\n", []),
    // Known by name, they would be no one's friends.
    ("id,name,friends\n1,A,\"[1,2]\"\n1,B,\"[3,4]\"\n2,C,\"[5,6]\"\n2,D,[7]\n1,E,[8]\n", []),
    (#"{"oak":[{"id":1,"name":"A"}],"elm":[{"id":2,"name":"B"}]}"#, ["oak", "elm", "oak,elm"]),
    // Together, B would overwrite A.
    (#"{"oak":[{"id":1,"name":"A"}],"elm":[{"id":1,"name":"B"}]}"#, ["oak", "elm"]),
    // Most of the third list has neither an id nor a name.
    (#"{"oak":[{"name":"A"}],"elm":[{"name":"B"}],"log":[{"name":"C"},{"x":1}]}"#, ["oak", "elm"]),
    // A row with no line could be no link.
    ("name,line,n\nAnn,hi,1\nAnn,bye,1\nAnn,,1\nBo,yo,1\nBo,no,1\n", []),
  ])
  func onlyTheWaysThatHoldAreNamed(text: String, values: [String]) throws {
    #expect(try advice(for: text) == values)
  }

  @Test func theWayForRepeatedRowsKeepsEachOfThem() throws {
    let text = "name,line\nAnn,hi\nAnn,bye\nBo,yo\nBo,no\n"
    let values = try advice(for: text)
    try #require(values == ["name", "line", "line=line"])
    let options = ImportOptions(
      relations: [values[2]], format: .csv, source: values[0], target: values[1])
    #expect(try database(text, options: options).edges.count == 4)
  }

  @Test func aRemedyIsDroppedOnlyForFaultsOfItsOwn() {
    let trial = AdviceTrial(options: ImportOptions()) { options in
      if options.relations.contains("refused") { throw GraphError(.refused, "no") }
      return Forecast(nodes: 5, lostRows: options.relations.contains("lossy") ? 3 : 2)
    }
    let settings = ["sound", "lossy", "refused"].map { Setting(.relations, $0) }
    let remedies = trial.remedies(among: settings, with: [Setting(.allRelations)]) {
      Forecast(lostRows: 2)
    }
    #expect(remedies == [settings[0], Setting(.allRelations)])
  }
}
