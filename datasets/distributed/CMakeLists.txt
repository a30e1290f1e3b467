lowstar_library(shares
  SOURCES circulation.cpp cubical_share.cpp dipha_share.cpp flag_share.cpp image_slab.cpp
    load_share.cpp numbering.cpp phat_share.cpp rips_share.cpp shared_output.cpp validate_share.cpp
  PUBLIC lowstar_distributed lowstar_source)
