import Foundation
import StreamingJSON

/// A character of `Resources/cartoons.json`, whose friends are characters too, to any depth.
struct Cartoon: Hashable, Identifiable {
  let id: Int
  let name: String
  var avatar: URL?
  var friends: [Cartoon] = []

  /// The characters under the key `results`, with no type for the object around them.
  static func all(in data: Data) throws -> [Cartoon] {
    try StreamingJSONDecoder().decode([Cartoon].self, from: data, at: "results")
  }
}

extension Cartoon: Decodable {
  private enum CodingKeys: CodingKey {
    case id, name, avatarPath, friends
  }

  init(from decoder: any Decoder) throws {
    let object = try decoder.container(keyedBy: CodingKeys.self)
    id = try object.decode(Int.self, forKey: .id)
    name = try object.decode(String.self, forKey: .name)
    avatar = try object.decode(LenientURL.self, forKey: .avatarPath).wrappedValue

    guard object.contains(.friends), try !object.decodeNil(forKey: .friends) else { return }
    var list = try object.nestedUnkeyedContainer(forKey: .friends)
    while !list.isAtEnd {
      if let friend = try list.decodeIfPresent(Cartoon.self) { friends.append(friend) }
    }
  }
}
