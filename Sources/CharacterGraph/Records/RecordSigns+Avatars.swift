extension RecordSigns {
  /// The usual keys of an avatar, in order of preference.
  static let avatarKeys = [
    "avatarPath", "avatar", "avatarUrl", "image", "imageUrl", "photoUrl", "picture", "thumbnail",
  ]
}
