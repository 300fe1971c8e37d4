"""Mixwell beside its peers, in one run: python3 -m bench.peers --help"""
