import Foundation
import StreamingJSON

/// A recipe of `Resources/meals.json`, where a list is spread over numbered keys.
struct Meal: Hashable, Identifiable {
  let id: String
  let name: String
  let instructions: String
  let thumbnail: URL?
  let ingredients: [Ingredient]

  /// A search that finds nothing has null in place of its list.
  static func all(in data: Data) throws -> [Meal] {
    try StreamingJSONDecoder().decode([Meal]?.self, from: data, at: "meals") ?? []
  }
}

struct Ingredient: Hashable, Identifiable {
  /// The number in its keys, so that two lots of butter stay two.
  let id: Int
  let name: String
  let measure: String?
}

// In an extension, so that `Meal` keeps its memberwise initializer for previews and mocks.
extension Meal: Decodable {
  init(from decoder: any Decoder) throws {
    let object = try decoder.container(keyedBy: AnyCodingKey.self)
    id = try object.decode(LenientID.self, forKey: "idMeal").wrappedValue
    name = try object.decode(String.self, forKey: "strMeal")
    instructions = try object.decode(String.self, forKey: "strInstructions")
    thumbnail = try object.decode(LenientURL.self, forKey: "strMealThumb").wrappedValue
    let slots = try decoder.decodeNumbered(
      String.self, prefix: "strIngredient", partners: ["strMeasure"])
    ingredients = slots.map { Ingredient(id: $0.number, name: $0.value, measure: $0.partners[0]) }
  }
}
