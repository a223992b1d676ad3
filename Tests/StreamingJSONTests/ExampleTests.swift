import Foundation
import StreamingJSON
import TestSupport
import Testing

@testable import Examples

@Suite struct ExampleTests {
  private func sample(_ name: String) throws -> Data {
    try Data(contentsOf: Project.file("Resources/\(name).json"))
  }

  @Test func cartoonsHaveFriendsWithFriends() throws {
    let cartoons = try Cartoon.all(in: sample("cartoons"))
    #expect(cartoons.map(\.name) == ["Daffy Duck", "Porky Pig", "Bugs Bunny"])
    #expect(cartoons.first?.avatar?.lastPathComponent == "daffy.png")
    let porky = Cartoon(id: 3, name: "Porky Pig")
    #expect(
      cartoons[1].friends == [
        Cartoon(id: 2, name: "Bugs Bunny", friends: [porky]), Cartoon(id: 1, name: "Daffy Duck"),
      ])
  }

  @Test func twoButtersStayTwo() throws {
    let meals = try Meal.all(in: sample("meals"))
    #expect(meals.first?.thumbnail?.absoluteString == "https://example.com/meals/70101.jpg")
    let crumble = Meal(
      id: "70102", name: "Apple Crumble",
      instructions: "Stew the apples in butter, cover with the crumble and bake until golden.",
      thumbnail: nil,
      ingredients: [
        Ingredient(id: 1, name: "Apples", measure: "6"),
        Ingredient(id: 2, name: "Butter", measure: "25 g"),
        Ingredient(id: 4, name: "Cinnamon", measure: nil),
        Ingredient(id: 10, name: "Flour", measure: "200 g"),
        Ingredient(id: 11, name: "Butter", measure: "100 g"),
      ])
    #expect(meals.last == crumble)
    #expect(
      try JSONDecoder().decode([String: [Meal]].self, from: sample("meals")) == ["meals": meals])
    #expect(try Meal.all(in: Data(#"{"meals": null}"#.utf8)) == [])
  }

  @Test(arguments: Backend.allCases)
  func carsSurviveEncoding(backend: Backend) throws {
    let page = try backend.decoder.decode(CarPage.self, from: sample("cars"))
    #expect(page.facts.pagination.totalPages == 2)
    #expect(page.items.map(\.id) == ["11", "12", "13"])
    #expect(page.items.last?.createdAt.timeIntervalSince1970 == 1_714_644_000.5)
    let battery = Engine.Battery(capacity: 52, technology: "Lithium-ion")
    #expect(page.items[1].engine == .electrical(.init(power: 135, torque: 245, battery: battery)))
    #expect(try backend.decoder.decode(CarPage.self, from: JSONEncoder().encode(page)) == page)
  }

  @Test(
    arguments: [
      #"{"type": "Mechanical", "cylinders": 4, "fuelType": "Diesel", "displacement": 2.0}"#,
      #"{"type": "Steam", "boiler": {"bar": 12.5, "serial": 12345678901234567890123, "x": null}}"#,
    ], Backend.allCases)
  func anEngineEncodesBackToTheSameJSON(text: String, backend: Backend) throws {
    #expect(try encoded(backend.decode(Engine.self, text)) == decode(JSONValue.self, text))
  }

  @Test(.enabled(if: Project.hasSharedData, "the public samples are not beside the checkout"))
  func theModelsReadOtherPeoplesFiles() throws {
    func data(_ name: String) throws -> Data {
      try Data(contentsOf: Project.sharedData.appendingPathComponent("\(name).json"))
    }
    #expect(try Cartoon.all(in: data("cartoons")).first?.friends.isEmpty == false)
    let toast = try Meal.all(in: data("meals")).first { $0.name == "Garlic Toast" }
    #expect(toast?.ingredients.filter { $0.name == "Butter" }.map(\.id) == [2, 10])
    #expect(try StreamingJSONDecoder().decode(CarPage.self, from: data("cars")).items.count == 5)
  }
}
