packages:
  - {title: Encyclopedia, kind: zim, url: "//kiwix.campus.test/viewer#encyclopedia_2025-01"}
  - {title: Dictionary, kind: zim, url: "//kiwix.campus.test/viewer#dictionary_2025-01"}
  - {title: Medicine, kind: zim, url: "//kiwix.campus.test/viewer#medicine_2025-01"}
  - {title: Textbooks, kind: zim, url: "//kiwix.campus.test/viewer#textbooks_2025-01"}
  - {title: Travel guide, kind: zim, url: "//kiwix.campus.test/viewer#travel_guide_2025-01"}
  - {title: Maths videos, kind: zim, url: "//kiwix.campus.test/viewer#maths_videos_2025-01"}
