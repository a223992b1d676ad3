import Foundation
import StreamingJSON

/// The whole of `Resources/cars.json`.
typealias CarPage = Page<CarPageFacts, Car>

struct CarPageFacts: Codable, Hashable {
  struct Pagination: Codable, Hashable {
    let currentPage: Int
    let perPage: Int
    let totalPages: Int
    let totalCars: Int
  }

  let pagination: Pagination
}

struct Car: Codable, Hashable, Identifiable {
  @LenientID var id: String
  @ISO8601Date var createdAt: Date
  let make: String
  let model: String
  let year: Int
  let engine: Engine
}

enum Engine: Hashable {
  case mechanical(Mechanical)
  case electrical(Electrical)
  /// A kind that the server has learnt since this was written.
  case unknown(JSONValue)

  struct Mechanical: Codable, Hashable {
    let cylinders: Int
    let fuelType: String
    let displacement: Double
  }

  struct Electrical: Codable, Hashable {
    let power: Int
    let torque: Int
    let battery: Battery
  }

  struct Battery: Codable, Hashable {
    let capacity: Double
    let technology: String
  }
}

extension Engine: Codable {
  private static let kind = Discriminator("type")

  init(from decoder: any Decoder) throws {
    self = try Self.kind.decode(
      ["Mechanical": Variant(Engine.mechanical), "Electrical": Variant(Engine.electrical)],
      unknown: Engine.unknown, from: decoder)
  }

  func encode(to encoder: any Encoder) throws {
    switch self {
    case .mechanical(let engine): try Self.kind.encode(engine, as: "Mechanical", to: encoder)
    case .electrical(let engine): try Self.kind.encode(engine, as: "Electrical", to: encoder)
    case .unknown(let json): try json.encode(to: encoder)
    }
  }
}
