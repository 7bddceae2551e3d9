# The site's content, as a Kiwix hotspot lists it. See docs/usage.md.
# What is not listed becomes a package under its own name.
#
#  - {title: Wikipedia, kind: zim, url: "//kiwix.hotspot/viewer#wikipedia_en_all"}
#  - {title: Course notes, kind: files, url: //notes.hotspot/}
packages:
