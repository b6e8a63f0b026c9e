set(blocks aes ecc edwards elgamal groupsig hydra ipsec sha2)
