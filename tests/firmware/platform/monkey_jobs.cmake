include("${CMAKE_CURRENT_LIST_DIR}/monkey.cmake")
set(blocks aes ecc edwards elgamal groupsig hydra ipsec sha2)
